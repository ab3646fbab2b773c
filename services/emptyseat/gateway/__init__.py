"""The gateway: lets studios and players in. It keeps nothing but their connections."""
