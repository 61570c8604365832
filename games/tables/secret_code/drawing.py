"""Draws the museum from pieces that many tables share, each of them rendered once."""

from functools import cache, lru_cache
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.html import strip_spaces_between_tags
from django.utils.safestring import SafeString

from games.secret_code.board import Stage
from games.tables.secret_code.building import Building
from games.tables.secret_code.floor_plan import FloorPlan, Point
from games.tables.secret_code.museum import Agent, Lasers, Museum


def pieces(
    museum: Museum, table_id: UUID, *, keep: bool = False, drawn: bool = False
) -> dict[str, object]:
    """For _museum.html. A page may `keep` what no move changes. Once `drawn`, it is left out."""
    keep_tiles = keep and not museum.flips
    if drawn and keep_tiles:
        lasers = _bare_lasers(museum.lasers)
    else:
        stages = museum.state.stages
        lasers = _lasers_and_tiles(museum.lasers, stages, museum.flips, keep_tiles, table_id)
    return {
        "keep": keep,
        "size": museum.plan.size,
        "close_up": museum.close_up,
        "building": "" if drawn else _building(museum.plan),
        "lasers": lasers,
        "tokens": SafeString("".join(map(_token_of, museum.agents))),
    }


@cache
def _building(plan: FloorPlan) -> SafeString:
    return _piece("_building", building=Building(plan))


@lru_cache(maxsize=256)
def _bare_lasers(lasers: Lasers) -> SafeString:
    barriers = [(each, None) for each in lasers.barriers]
    return _piece("_lasers", lasers=lasers, barriers=barriers, keep=True)


@lru_cache(maxsize=32)
def _lasers_and_tiles(
    lasers: Lasers, stages: tuple[Stage, ...], flips: bool, keep: bool, table_id: UUID
) -> SafeString:
    barriers = [(each, stages[each.stage][each.lane]) for each in lasers.barriers]
    return _piece(
        "_lasers", lasers=lasers, barriers=barriers, flips=flips, keep=keep, table_id=table_id
    )


def _token_of(agent: Agent) -> SafeString:
    looks = agent.seat.agent, agent.seat.picture
    return _token(*looks, agent.at, agent.walk, agent.passed, agent.has_mask, agent.is_active)


@lru_cache(maxsize=512)
def _token(
    animal: str, picture: str, at: Point, walk: str, passed: int, has_mask: bool, is_active: bool
) -> SafeString:
    return _piece("_token", **locals())


def _piece(name: str, **context: object) -> SafeString:
    drawing = render_to_string(f"games/secret_code/{name}.html", context)
    return SafeString(strip_spaces_between_tags(drawing).strip())
