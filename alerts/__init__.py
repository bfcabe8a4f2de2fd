"""The inbox, push alerts and the daily mail."""
