"""The library as files for other people's trees."""
