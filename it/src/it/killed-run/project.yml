models:
  ledger:
    # Holds the transaction open, after its DELETE and its INSERT, for far longer than the test lasts.
    +post_hook:
      transaction: true
      sql: >-
        DELETE FROM $this WHERE id < 0
        #if($vars.get('slow')) #log('Writing now.')
        OR id = (SELECT MAX(a.day_of_calendar MOD (b.day_of_calendar + c.day_of_calendar))
                 FROM Sys_Calendar.Calendar a, Sys_Calendar.Calendar b, Sys_Calendar.Calendar c)
        #end
