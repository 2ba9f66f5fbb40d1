import pytest

from companion.dice.camera.source_names import source_fault


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("/dev/v4l/by-id/unplugged", "Plug it in."),
        ("/no/such/throw.avi", "Give pi, a device"),
        ("/dev/shm/no/such/throw.avi", "Give pi, a device"),
    ],
)
def test_a_missing_webcam_is_to_be_plugged_in_but_a_missing_video_is_not(source, advice):
    assert advice in source_fault(source)
