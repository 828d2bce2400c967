"""Building blocks that several protocols share. All of them take plain data."""
