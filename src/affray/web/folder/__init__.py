"""The GM's folder: its files, its fights and its days."""
