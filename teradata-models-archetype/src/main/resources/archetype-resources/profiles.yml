default:
  target: local
  outputs:
    local:
      type: local
      tmode: ANSI
    teradata:
      type: teradata
      host: "{{ env_var('TERADATA_HOST') }}"
      user: "{{ env_var('TERADATA_USER') }}"
      password: "{{ env_var('TERADATA_PASSWORD') }}"
      schema: "{{ env_var('TERADATA_DATABASE') }}"
      logmech: "{{ env_var('TERADATA_LOGMECH', 'TD2') }}"
      tmode: ANSI
      threads: 4
