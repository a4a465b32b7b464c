nic.sv
