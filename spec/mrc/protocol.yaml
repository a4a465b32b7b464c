protocol:
  name: mrc
  title: OCP MRC
  version: "1.0"
  source: https://www.opencompute.org/documents/ocp-mrc-1-0-pdf
  headers_from:
    ib: {reth: 6.2.2.2, immdt: 6.2.2, aeth: "6.4"}
