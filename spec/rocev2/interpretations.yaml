# `conflicts` lists the readings that cannot interoperate. Where it is absent, a peer can work with every reading.
interpretations:
  - id: retry-count
    section: retry
    question: >-
      Does a retry count of N allow N retries, or N transmissions? The notes say that the IBTA's text can be read both
      ways. rxe and pib make N retries, and roce-sim N transmissions.
    readings:
      retries: A packet is sent N + 1 times before its work fails.
      transmissions: A packet is sent N times, and at least once.
    default: any
