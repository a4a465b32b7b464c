# Table 6.1 and section 6.3.2. Other vectors set these values in passing, and are not judged if one is refused.
scenarios:
  - id: congestion/range/ends-are-accepted
    summary: Each parameter can be set to the ends of the range that the specification gives it.
    role: requester
    needs: [write]
    matrix:
      end:
        - {name: least-epsilon, settings: {epsilon: 1}, row: 6.1.2/configure-epsilon}
        - {name: greatest-epsilon, settings: {epsilon: 100}, row: 6.1.2/configure-epsilon}
        - {name: least-beta, settings: {beta_permille: 125}, row: 6.1.2/configure-beta}
        - {name: greatest-beta, settings: {beta_permille: 1000}, row: 6.1.2/configure-beta}
        - {name: least-lambda, settings: {lambda_permille: 125}, row: 6.1.2/configure-lambda}
        - {name: greatest-lambda, settings: {lambda_permille: 1000}, row: 6.1.2/configure-lambda}
        - {name: least-qwnd-min, settings: {qwnd_min: 1}, row: 6.1.2/configure-qwnd-min}
        - {name: least-gamma, settings: {gamma_permille: 1000}, row: 6.3.2/gamma-range}
        - {name: greatest-gamma, settings: {gamma_permille: 2000}, row: 6.3.2/gamma-range}
        - {name: least-omega, settings: {omega_ns: 0}, row: 6.3.2/configure-omega}
    steps:
      - connect: {settings: $end.settings}
        shows: [$end.row]
      - post: {packets: 1}
      - expect_completions: {}
