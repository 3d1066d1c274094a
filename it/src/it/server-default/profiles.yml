# The host is one that the plugin refuses, so no fault of this test can open a connection.
default:
  target: production
  outputs:
    production: {type: teradata, host: "not a host", schema: sales, server_id: warehouse}
