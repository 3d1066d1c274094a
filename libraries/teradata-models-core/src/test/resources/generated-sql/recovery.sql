-- Build 1

LOCKING ROW FOR ACCESS SELECT database_name, relation_name, project_name, node_name, environment_digest, relation_kind, is_managed, fingerprint, run_id, run_date, design_digest, own_indexes, given_columns, key_columns, batches, candidate_name FROM "shop"."tdm_ledger_1"
;

CREATE MULTISET TABLE "shop"."tdm_ledger_1" (
    database_name VARCHAR(128) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
    relation_name VARCHAR(128) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
    project_name VARCHAR(255) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
    node_name VARCHAR(255) CHARACTER SET UNICODE NOT NULL,
    environment_digest VARCHAR(64) NOT NULL,
  relation_kind VARCHAR(30) NOT NULL,
    is_managed BYTEINT NOT NULL,
    fingerprint VARCHAR(64) NOT NULL,
    run_id VARCHAR(36) NOT NULL,
    run_date DATE NOT NULL,
    design_digest VARCHAR(4000) NOT NULL,
    own_indexes VARCHAR(4000) CHARACTER SET UNICODE NOT NULL,
    given_columns VARCHAR(16000) CHARACTER SET UNICODE NOT NULL,
    key_columns VARCHAR(2000) CHARACTER SET UNICODE NOT NULL,
  batches VARCHAR(4000) NOT NULL,
    candidate_name VARCHAR(128) CHARACTER SET UNICODE,
    committed_at TIMESTAMP(6) WITH TIME ZONE NOT NULL
) PRIMARY INDEX (database_name, relation_name)
;


-- Build 2

LOCKING ROW FOR ACCESS SELECT database_name, relation_name, project_name, node_name, environment_digest, relation_kind, is_managed, fingerprint, run_id, run_date, design_digest, own_indexes, given_columns, key_columns, batches, candidate_name FROM "shop"."tdm_ledger_1"
;

