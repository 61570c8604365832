from django.contrib.staticfiles import finders
from django.urls import reverse

from practice.course.credits import credit_missions, withdraw_credits
from practice.course.missions import MISSIONS, WINGS
from practice.ranks.ranks import RANKS


def finish_wing(pupil, number, but=0):
    keys = [mission.key for mission in WINGS[number].missions]
    credit_missions(pupil=pupil, keys=keys[but:], how="placed")


def url(name, pupil, *more):
    return reverse(f"practice:{name}", args=[pupil.uid, *more])


def test_every_wing_has_a_rank_whose_looks_are_drawn():
    assert len(RANKS) > len(WINGS)
    assert all(finders.find(f"art/looks/{look}.svg") for rank in RANKS for look in rank.looks)


def test_a_finished_wing_is_announced_once_and_its_look_shows_on_the_pages(as_mia, mia):
    finish_wing(mia, 1)
    announced = as_mia.post(url("today", mia), follow=True).text
    assert "Now you are:" in announced
    assert "Junior agent" in announced
    assert as_mia.post(url("today", mia)).url != url("rank", mia)
    as_mia.post(url("rank", mia), {"look": "rabbit"})
    assert "looks/rabbit" in as_mia.get(url("course_map", mia)).text


def test_a_look_of_a_higher_rank_is_refused(as_mia, mia):
    finish_wing(mia, 1)
    as_mia.get(url("rank", mia))
    for look in ("dragon", "../mask"):
        assert (
            "not have that look" in as_mia.post(url("rank", mia), {"look": look}, follow=True).text
        )
    mia.refresh_from_db()
    assert mia.look == ""


def test_a_rank_from_someone_elses_check_goes_with_it(as_mia, mia):
    finish_wing(mia, 1)
    as_mia.get(url("rank", mia))
    as_mia.post(url("rank", mia), {"look": "bear"})
    withdraw_credits(pupil=mia, keys=MISSIONS, how="placed")
    as_mia.post(url("today", mia))
    mia.refresh_from_db()
    assert (mia.rank, mia.look) == (0, "")


def test_pupil_and_teacher_get_the_certificate_only_for_a_whole_wing(as_mia, as_teacher, mia):
    def printable():
        pages = (
            as_mia.get(url("own_certificate", mia, 2)),
            as_teacher.get(url("certificate", mia, 2)),
        )
        linked = url("certificate", mia, 2) in as_teacher.get(url("pupil_report", mia)).text
        return [linked, *("has opened every room" in page.text for page in pages)]

    finish_wing(mia, 2, but=1)
    assert printable() == [False] * 3
    finish_wing(mia, 2)
    assert printable() == [True] * 3
    assert as_mia.get(url("own_certificate", mia, 9)).status_code == 404
