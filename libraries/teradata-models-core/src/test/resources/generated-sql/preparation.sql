-- Build 1

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-01;' FOR SESSION
;

SELECT DatabaseName FROM DBC.DatabasesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC)
;


-- Build 2

SET QUERY_BAND = 'ApplicationName=teradata-models;RunDate=2024-06-02;' FOR SESSION
;

SELECT DatabaseName FROM DBC.DatabasesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC)
;

SELECT TableName, TableKind FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC)
;

