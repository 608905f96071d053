/* All that callers see. */
struct connection;
PRI_ENTRY(vault) struct connection *connect_to(void);
PRI_ENTRY(vault) void reconnect(struct connection **result);
