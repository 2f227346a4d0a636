import subprocess
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.jobs import queue
from annotation.jobs.leases import Lease, LeaseLostError
from annotation.models import Job


@pytest.fixture
def job(language_pair):
    return language_pair.jobs.create(kind="prefill")


def run_out():
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    queue.reap()


def test_only_one_claim_succeeds_and_a_live_lease_is_left_alone(job):
    lease = Lease.claim(job.pk)
    queue.reap()
    assert Lease.claim(job.pk) is None
    assert lease.is_held()


def test_an_attempt_whose_lease_ran_out_cannot_commit(job):
    stale = Lease.claim(job.pk)
    run_out()
    fresh = Lease.claim(job.pk)
    with pytest.raises(LeaseLostError), stale.committing():
        pass
    stale.finish()
    assert fresh.is_held()


def test_a_dead_process_on_this_host_loses_its_job_at_once(job):
    Lease.claim(job.pk)
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        Job.objects.update(holder={**queue.this_process(), "pid": ended.pid})
    queue.reap()
    assert Job.objects.get().state == "queued"


def test_a_job_fails_for_good_after_three_attempts(job):
    states = []
    while Lease.claim(job.pk):
        run_out()
        states.append(Job.objects.get().state)
    assert states == ["queued", "queued", "failed"]
    assert "Gave up after 3 attempts" in Job.objects.get().log


def test_an_orderly_stop_is_not_a_failure(job):
    Lease.claim(job.pk).release()
    assert Job.objects.values_list("state", "failures").get() == ("queued", 0)
