// Structured, lane and compiler-generated vector accesses to private memory.
// REQUIRES: aarch64
// RUN: %every_level %t %s

#include <arm_neon.h>
#include <assert.h>
#include <hive.h>

enum { PIXELS = 64 };

PRI_VAR(1) static uint8_t pixels[3 * PIXELS];
PRI_VAR(1) static float samples[100];

PRI_ENTRY(1) void swap_channels(const uint8_t *in, uint8_t *out) {
  for (int i = 0; i < 3 * PIXELS; i += 48) {
    uint8x16x3_t rgb = vld3q_u8(in + i);
    vst3q_u8(pixels + i,
             ((uint8x16x3_t){{rgb.val[2], rgb.val[1], rgb.val[0]}}));
  }
  for (int i = 0; i < 3 * PIXELS; i += 64)
    vst1q_u8_x4(out + i, vld1q_u8_x4(pixels + i));
}

PRI_ENTRY(1) int gather(int stride) {
  uint8x8_t lanes = vld1_dup_u8(pixels);
  lanes = vld1_lane_u8(pixels + stride, lanes, 1);
  lanes = vld1_lane_u8(pixels + 2 * stride, lanes, 5);
  vst1_lane_u8(pixels + 1, lanes, 5);
  return vaddlv_u8(lanes) + pixels[1];
}

PRI_ENTRY(1) float vectorised(int count) {
  for (int i = 0; i < count; i++)
    samples[i] = i;
  for (int i = 0; i + 1 < count; i += 2) {
    samples[i] += samples[i + 1];
    samples[i + 1] *= 2;
  }
  return samples[count - 2] + samples[count - 1];
}

int main(void) {
  uint8_t in[3 * PIXELS], out[3 * PIXELS];
  for (int i = 0; i < 3 * PIXELS; i++)
    in[i] = i;
  swap_channels(in, out);
  for (int i = 0; i < 3 * PIXELS; i++)
    assert(out[i] == i + 2 - 2 * (i % 3));
  assert(gather(30) == 6 * 2 + 32 + 62 + 62);
  assert(vectorised(100) == 98 + 99 + 2 * 99);
}
