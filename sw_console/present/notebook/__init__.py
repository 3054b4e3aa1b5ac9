"""The notebook as models: its forms for every seat, and the GM's page of preparation."""
