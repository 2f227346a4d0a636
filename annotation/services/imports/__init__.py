"""What people upload: `planning` says what each file is for, and its `steps` preview and import it."""
