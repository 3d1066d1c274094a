SELECT ParentTable, ParentKeyColumn FROM DBC.All_RI_ChildrenV
WHERE ParentDB = 'shop' (NOT CASESPECIFIC) AND NOT (ChildDB = ParentDB AND ChildTable = ParentTable)
UNION SELECT TableName, '' FROM DBC.JoinIndicesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC)
UNION SELECT TableName, '' FROM DBC.IndicesV WHERE IndexType = 'N' AND DatabaseName = 'shop' (NOT CASESPECIFIC)
UNION SELECT BaseTblName, '' FROM DBC.ErrorTblsV WHERE BaseTblDbName = 'shop' (NOT CASESPECIFIC)
UNION SELECT TableName, '' FROM DBC.TriggersV WHERE SubjectTableDatabaseName = 'shop' (NOT CASESPECIFIC)
;

SELECT TableName, ColumnName FROM DBC.StatsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND ColumnName IS NOT NULL
;

SELECT TableName, ColumnName, CommentString FROM DBC.ColumnsV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND CommentString IS NOT NULL
UNION ALL
SELECT TableName, '', CommentString FROM DBC.TablesV WHERE DatabaseName = 'shop' (NOT CASESPECIFIC) AND CommentString IS NOT NULL
;

