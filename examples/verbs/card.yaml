format: 1
# The agent runs on the card's host. Its argument is the card's name there, as ibv_devices shows it.
agent: exec:ssh root@nic-host ./agent mlx5_0
# This host's interface that faces the card.
ports: [eth1]
vector_seconds: 10
