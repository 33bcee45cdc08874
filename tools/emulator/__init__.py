"""What runs on the host beside an emulated board."""
