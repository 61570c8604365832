"""What the server's benchmarks and the fault run share: a made-up school and simulated people."""
