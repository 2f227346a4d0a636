"""What people upload: the `planner` makes a step of each file, which `planning` previews or carries out."""
