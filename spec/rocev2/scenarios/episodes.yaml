# Work and mishaps that are drawn from the seed, so that every verdict includes random interleavings.
scenarios:
  - id: episodes/device-posts
    summary: The device sends random work, of which some requests and some responses are lost.
    role: requester
    matrix: {number: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    steps:
      - connect: {settings: {timeout: short}}
      - post_random_work: {}
      - expect_completions: {}
        shows: [retry/on-timeout]

  - id: episodes/suite-posts
    summary: The suite sends random work, out of order or with duplicates, and all of it is carried out once.
    role: responder
    matrix:
      trouble:
        - {name: gaps, shows: sequence/gap-is-recovered}
        - {name: duplicates, shows: duplicates/expected-psn-stays}
      number: [1, 2, 3, 4, 5, 6]
    steps:
      - connect: {}
      - send_random_work: {trouble: $trouble.name}
        shows: [$trouble.shows]
      - expect_delivered: {}
        shows: [$trouble.shows]
