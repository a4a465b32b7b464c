scenarios:
  - id: responder/endpoint/vendor-info
    summary: Another vendor's debug byte does not keep an endpoint request from being answered.
    role: responder
    matrix: {operation: [ev_probe, port_status_update], vendor_info: [0x01, 0xFF]}
    steps:
      - expect_endpoint_responses: {operation: $operation, ids: [1]}
      - expect_endpoint_responses: {operation: $operation, ids: [2], fields: {erth.vendor_info: $vendor_info}}
        shows: [7.5.6.1/any-vendor-info]
