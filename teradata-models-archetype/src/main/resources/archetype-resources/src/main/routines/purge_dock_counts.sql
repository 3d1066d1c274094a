## A build deploys this procedure, and does not call it.
REPLACE PROCEDURE $this (IN keep_from DATE, OUT removed INTEGER)
BEGIN
  DELETE FROM #ref('dock_counts') WHERE counted_on < :keep_from;
  SET removed = ACTIVITY_COUNT;
END;
