"""The site: settings, URLs, the entry point and the supervisor."""
