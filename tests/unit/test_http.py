import httpx
import pytest

from ghnet.collect import http


def get(*answers, waits):
    """Gives the answers in turn, without a network."""
    left = list(answers)

    def answer(request):
        if isinstance(found := left.pop(0), Exception):
            raise found
        return found

    client = httpx.Client(transport=httpx.MockTransport(answer))
    retrying = http.Retrying(4, first_wait=1, longest_wait=60, wait=lambda seconds, failure: waits.append(seconds))
    return http.request(client, "http://127.0.0.1/", lambda reply: reply.status_code, retrying)


def test_waits_double_until_an_answer_comes_that_will_not_change():
    waits = []
    assert (
        get(httpx.ReadError("cut"), httpx.Response(503), httpx.Response(408), httpx.Response(404), waits=waits) == 404
    )
    assert waits == pytest.approx([1.125, 2.25, 4.5], rel=0.112)


def test_the_servers_wait_is_kept_up_to_a_limit_and_the_last_failure_is_raised():
    waits = []
    with pytest.raises(http.RequestFailed) as raised:
        get(*(httpx.Response(429, headers={"Retry-After": asked}) for asked in ("30", "900", "9", "7")), waits=waits)
    assert (waits, raised.value.attempts, raised.value.status) == ([30, 60, 9], 4, 429)
