"""The service's side of the camera: it runs `dice/camera/`, and decides what its throws mean."""
