# make -f monitor/Makefile firmware TFA=SOURCE BEARSSL=SOURCE OUT=FOLDER
#
# Links the monitor into unpatched TF-A, and writes OUT/flash.bin for QEMU's virt
# board. It starts the kernel at 0x60000000. LLVM's tools have to be on PATH.

here := $(patsubst %/,%,$(dir $(abspath $(lastword $(MAKEFILE_LIST)))))
$(foreach name,TFA BEARSSL OUT,$(if $($(name)),,$(error $(name) is not set)))
bearssl := $(abspath $(BEARSSL))
out := $(abspath $(OUT))

sources := $(wildcard $(here)/core/*.c $(here)/el3/*.c $(here)/el3/*.S) \
  $(addprefix $(bearssl)/src/,hash/sha2small.c codec/dec32be.c codec/enc32be.c)
includes := -I$(here)/el3/include -isystem $(bearssl)/inc -isystem $(bearssl)/src
wrapped := cm_prepare_el3_exit_ns bl31_plat_get_next_image_ep_info

# The monitor keeps contiguous descriptors of 2 MiB, and expects no larger ones.
options := CC=clang PLAT=qemu QEMU_USE_GIC_DRIVER=QEMU_GICV3 \
  ENABLE_RME=1 RME_GPT_MAX_BLOCK=2 \
  $(foreach feature,MTE2 TCR2 S1PIE SCTLR2 GCS,ENABLE_FEAT_$(feature)=2) \
  ARM_LINUX_KERNEL_AS_BL33=1 PRELOADED_BL33_BASE=0x60000000

# TF-A appends to the variables that are given in the environment. Its package
# needs an RMM, which never runs.
.PHONY: firmware
firmware:
	mkdir -p $(out)
	printf '\0\0\0\0' > $(out)/no-rmm.bin
	BL31_SOURCES='$(sources)' INCLUDES='$(includes)' \
	BL31_CFLAGS='-O2 -fno-strict-aliasing' \
	BL31_LDFLAGS='$(addprefix --wrap=,$(wrapped))' \
	$(MAKE) -s -C $(TFA) $(options) BUILD_BASE=$(out)/tfa RMM=$(out)/no-rmm.bin all fip
	cp $(out)/tfa/qemu/release/bl1.bin $(out)/flash.new
	dd if=$(out)/tfa/qemu/release/fip.bin of=$(out)/flash.new bs=64k seek=4 status=none
	mv $(out)/flash.new $(out)/flash.bin
