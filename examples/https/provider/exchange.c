/* The groups that libssl may offer, their ephemeral keys, and ECDH. */
#include <openssl/prov_ssl.h>

#include "provider.h"

struct group {
  char *tls_name, *name;
  unsigned id, bits, security_bits;
};

static const struct group groups[] = {{"x25519", "X25519", 29, 253, 128},
                                      {"secp256r1", "prime256v1", 23, 256, 128},
                                      {"P-256", "prime256v1", 23, 256, 128},
                                      {"secp384r1", "secp384r1", 24, 384, 192},
                                      {"P-384", "secp384r1", 24, 384, 192},
                                      {0}};

#define TEXT(key, text) OSSL_PARAM_utf8_string(key, text, strlen(text))

int hive_tls_list_groups(OSSL_CALLBACK *each, void *argument) {
  int oldest = TLS1_2_VERSION, any = 0, none = -1;
  for (const struct group *row = groups; row->name; row++) {
    struct group group = *row;
    const OSSL_PARAM description[] = {
        TEXT(OSSL_CAPABILITY_TLS_GROUP_NAME, group.tls_name),
        TEXT(OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL, group.name),
        TEXT(OSSL_CAPABILITY_TLS_GROUP_ALG, SHARE_ALGORITHM),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_ID, &group.id),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS,
                        &group.security_bits),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MIN_TLS, &oldest),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MAX_TLS, &any),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MIN_DTLS, &none),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MAX_DTLS, &none),
        OSSL_PARAM_END};
    if (!each(description, argument))
      return 0;
  }
  return 1;
}

/* Ours has a share in the domain. The peer's has only a point, once it has
 * arrived. One that is being generated says what is wanted of it. */
struct ephemeral {
  const struct group *group;
  struct share *share;
  struct point point;
  int wanted;
};

static void *generation_new(void *provider, int selection,
                            const OSSL_PARAM settings[]) {
  const struct ephemeral plan = {.wanted = selection};
  return OPENSSL_memdup(&plan, sizeof plan);
}

static const OSSL_PARAM *generation_settable(void *plan, void *provider) {
  static const OSSL_PARAM list[] = {
      OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0),
      OSSL_PARAM_END};
  return list;
}

static int generation_set(void *context, const OSSL_PARAM settings[]) {
  struct ephemeral *plan = context;
  const char *name;
  if (!OSSL_PARAM_get_utf8_string_ptr(
          OSSL_PARAM_locate_const(settings, OSSL_PKEY_PARAM_GROUP_NAME), &name))
    return 1;
  for (const struct group *group = groups; group->name; group++)
    if (!strcmp(name, group->name)) {
      plan->group = group;
      return 1;
    }
  return REFUSE("this group is not protected");
}

static int generation_follow(void *plan, void *model) {
  ((struct ephemeral *)plan)->group = ((struct ephemeral *)model)->group;
  return 1;
}

static void ephemeral_free(void *object) {
  struct ephemeral *key = object;
  if (key && key->share)
    share_free(key->share);
  OPENSSL_free(key);
}

static void *copy_group(const void *object, int selection) {
  const struct ephemeral *model = object, key = {.group = model->group};
  if (!key.group || selection & OSSL_KEYMGMT_SELECT_KEYPAIR)
    return NULL;
  return OPENSSL_memdup(&key, sizeof key);
}

static void *generate(void *context, OSSL_CALLBACK *progress, void *argument) {
  const struct ephemeral *plan = context;
  struct ephemeral *key = copy_group(plan, 0);
  if (key && plan->wanted & OSSL_KEYMGMT_SELECT_KEYPAIR &&
      !(key->share = share_new(key->group->name, &key->point))) {
    ephemeral_free(key);
    return NULL;
  }
  return key;
}

static int has(const void *object, int selection) {
  const struct ephemeral *key = object;
  return key &&
         (key->share || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)) &&
         (key->point.size || !(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY));
}

static const OSSL_PARAM *point_only(void *provider) {
  static const OSSL_PARAM list[] = {
      OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
      OSSL_PARAM_END};
  return list;
}

static int get(void *object, OSSL_PARAM *value) {
  const struct ephemeral *key = object;
  int ok = 1;
  for (; ok && value->key; value++) {
    if (!strcmp(value->key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY))
      ok =
          OSSL_PARAM_set_octet_string(value, key->point.bytes, key->point.size);
    else if (!strcmp(value->key, OSSL_PKEY_PARAM_BITS))
      ok = OSSL_PARAM_set_uint(value, key->group->bits);
    else if (!strcmp(value->key, OSSL_PKEY_PARAM_SECURITY_BITS))
      ok = OSSL_PARAM_set_uint(value, key->group->security_bits);
  }
  return ok;
}

static int set(void *object, const OSSL_PARAM settings[]) {
  struct ephemeral *key = object;
  void *bytes = key->point.bytes;
  size_t size;
  if (!OSSL_PARAM_get_octet_string(
          OSSL_PARAM_locate_const(settings, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY),
          &bytes, sizeof key->point.bytes, &size))
    return 0;
  key->point.size = size;
  return 1;
}

static const char *operation_name(int operation) { return "ECDH"; }

const OSSL_DISPATCH hive_tls_shares[] = {
    ROW(KEYMGMT_GEN_INIT, keymgmt_gen_init, generation_new),
    ROW(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params,
        generation_settable),
    ROW(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params, generation_set),
    ROW(KEYMGMT_GEN_SET_TEMPLATE, keymgmt_gen_set_template, generation_follow),
    ROW(KEYMGMT_GEN, keymgmt_gen, generate),
    ROW(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup, ephemeral_free),
    ROW(KEYMGMT_FREE, keymgmt_free, ephemeral_free),
    ROW(KEYMGMT_DUP, keymgmt_dup, copy_group),
    ROW(KEYMGMT_HAS, keymgmt_has, has),
    ROW(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params, point_only),
    ROW(KEYMGMT_GET_PARAMS, keymgmt_get_params, get),
    ROW(KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params, point_only),
    ROW(KEYMGMT_SET_PARAMS, keymgmt_set_params, set),
    ROW(KEYMGMT_QUERY_OPERATION_NAME, keymgmt_query_operation_name,
        operation_name),
    {0}};

struct exchange {
  const struct ephemeral *own, *peer;
};

static void *exchange_new(void *provider) {
  return OPENSSL_zalloc(sizeof(struct exchange));
}

static void exchange_free(void *exchange) { OPENSSL_free(exchange); }

static int set_own(void *exchange, void *key, const OSSL_PARAM settings[]) {
  ((struct exchange *)exchange)->own = key;
  return has(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
}

static int set_peer(void *exchange, void *key) {
  ((struct exchange *)exchange)->peer = key;
  return 1;
}

static int derive(void *context, uint8_t *out, size_t *size, size_t room) {
  const struct exchange *exchange = context;
  struct sealed secret;
  *size = sizeof secret.bytes;
  if (!out)
    return 1;
  if (!exchange->peer || room < *size)
    return 0;
  secret = share_combine(exchange->own->share, exchange->peer->point);
  memcpy(out, secret.bytes, *size = secret.size);
  return secret.size || REFUSE("the peer's key share is not valid");
}

static const OSSL_DISPATCH exchange[] = {
    ROW(KEYEXCH_NEWCTX, keyexch_newctx, exchange_new),
    ROW(KEYEXCH_FREECTX, keyexch_freectx, exchange_free),
    ROW(KEYEXCH_INIT, keyexch_init, set_own),
    ROW(KEYEXCH_SET_PEER, keyexch_set_peer, set_peer),
    ROW(KEYEXCH_DERIVE, keyexch_derive, derive),
    {0}};

/* Without this name, libssl would offer no suite with ECDHE. */
const OSSL_ALGORITHM hive_tls_exchanges[] = {
    {"ECDH", "provider=hive", exchange, NULL}, {0}};
