ack_sender.v
flow_tracker.v
frame_store.v
message_tracker.v
region_table.v
write_responder.v
