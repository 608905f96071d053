/* Loading a Realm. The measurement is the SHA-256 of, for each page in the
 * order of loading, its address, kind and contents; and then of the entries.
 * Numbers are 64 bits, little-endian. */
#include "dtt.h"

static const struct {
  uint32_t mask, bits;
} forbidden[] = {
    {0xff200000, 0xd9200000}, /* stg, stzg, st2g, stz2g, ldg and their kin */
    {0xffc00000, 0x69000000}, /* stgp */
    {0xfec00000, 0x68800000}, /* stgp, with writeback */
    {0xffffffe0, 0xd50b7460}, /* dc gva */
    {0xffffffe0, 0xd50b7480}, /* dc gzva */
    {0xffffffa0, 0xd50b74a0}, /* dc zgbva, dc gbva */
    {0x3fe00c00, 0x1dc00400}, /* setgp, setgm, setge */
    {0x3fff0c00, 0x1ddf0000}, /* setgop, setgom, setgoe */
    {0xfffff0ff, 0xd503409f}, /* msr tco, #imm */
    {0xffffffe0, 0xd51b42e0}, /* msr tco, xt */
    {0xffffffe0, 0xd51bd040}, /* msr tpidr_el0, xt */
    {0xffffec00, 0xd91f0c00}, /* gcsstr, gcssttr */
    {0xffe0001c, 0xd4000000}, /* svc, hvc, smc */
};

static const uint64_t attributes[] = {
    [HIVE_SEGMENT_CONSTANTS] = DTT_PAGE | DTT_READ_ONLY | DTT_NO_EXECUTE,
    [HIVE_SEGMENT_VARIABLES] = DTT_VARIABLES,
    [HIVE_SEGMENT_CODE] = DTT_PAGE | DTT_READ_ONLY,
    [HIVE_SEGMENT_TRUSTED] = DTT_PAGE | DTT_READ_ONLY,
};

static bool is_allowed(const uint32_t *code) {
  for (size_t i = 0; i < PAGE / sizeof *code; i++)
    for (size_t j = 0; j < sizeof forbidden / sizeof *forbidden; j++)
      if ((code[i] & forbidden[j].mask) == forbidden[j].bits)
        return false;
  return true;
}

int64_t image_map(struct realm *realm, uint64_t *x) {
  uint64_t va = x[2], pa = x[3], source = x[4], kind = x[5];
  if (!is_page_address(va) || kind > HIVE_SEGMENT_TRUSTED)
    return -DMI_EINVAL;
  if (realm->state != REALM_NEW || !granules_are(source, PAGE, GRANULE_NORMAL))
    return -DMI_EPERM;
  bool trusted = kind == HIVE_SEGMENT_TRUSTED;
  if (trusted && realm->trusted_end && va != realm->trusted_end)
    return -DMI_EINVAL;
  struct slot slot = dtt_walk(realm, va);
  if (dtt_is_valid(*slot.descriptor))
    return -DMI_EEXIST;
  int64_t result = dtt_prepare(realm, slot, va, pa, EVERY_GPT);
  if (result)
    return result;

  /* The kernel can still write the source, so only the copy counts. */
  void *page = granule_claim(pa, GRANULE_DATA, realm, 0);
  copy_words(page, platform_map(source, DMI_GPI_NORMAL), PAGE_WORDS);
  if (kind == HIVE_SEGMENT_CODE && !is_allowed(page)) {
    granules_mark(pa, PAGE, GRANULE_DELEGATED, NULL);
    return -DMI_ENOEXEC;
  }
  uint64_t header[] = {va, kind};
  platform_hash_add(&realm->hash, header, sizeof header);
  platform_hash_add(&realm->hash, page, PAGE);

  if (!(attributes[kind] & DTT_NO_EXECUTE))
    platform_sync_code(page);
  if (trusted) {
    if (!realm->trusted_end)
      realm->trusted_start = va;
    realm->trusted_end = va + PAGE;
  }
  dtt_install(realm, slot, pa | attributes[kind], EVERY_GPT);
  return 0;
}

int64_t image_seal(struct realm *realm, uint64_t *x) {
  const uint64_t *entries = &x[2];
  if (realm->state != REALM_NEW)
    return -DMI_EPERM;
  if (!entries[HIVE_ENTRY_START])
    return -DMI_EINVAL;
  for (unsigned i = 0; i < HIVE_ENTRIES; i++)
    if (entries[i] && (entries[i] % 4 || !is_trusted(realm, entries[i])))
      return -DMI_EINVAL;

  copy_words(realm->entries, entries, HIVE_ENTRIES);
  platform_hash_add(&realm->hash, realm->entries, sizeof realm->entries);
  platform_hash_end(&realm->hash, (uint8_t *)&x[1]);
  realm->state = REALM_SEALED;
  return 0;
}
