"""The rules. Pages, the API, sockets, admin actions, jobs and commands all call these."""
