"""The stories of the case notes.

A question stores a story's key, so a key never changes its calculation. No word gives the
operation away: "more", "left", "each" and the like all come with several. Every number in a
story is 2 or more, so its nouns are plural in all our languages.
"""

import re
from dataclasses import dataclass
from enum import StrEnum

from games.arithmetic.messages import gettext_noop


class Situation(StrEnum):
    JOIN = "join"
    TAKE_AWAY = "take_away"
    COMPARE = "compare"
    GROUPS = "groups"
    SHARE = "share"
    TIMES = "times"
    STEPS = "steps"


@dataclass(frozen=True)
class Story:
    situation: Situation
    # The calculation that answers it.
    line: str
    # One for each number, in the order of the text, and one for what is asked. After a colon:
    # whether that many things come or go, which is not always the sign that the answer needs.
    pictures: str
    text: str

    @property
    def order(self) -> list[str]:
        return re.findall(r"%\((\w)\)s", self.text)


STORIES = {
    "find_more": Story(
        Situation.JOIN,
        "a+b",
        "agent gem:come agent",
        gettext_noop("You have %(a)s gems and find %(b)s more. How many gems do you have now?"),
    ),
    "two_safes": Story(
        Situation.JOIN,
        "a+b",
        "safe safe coin",
        gettext_noop(
            "One safe holds %(a)s coins and another holds %(b)s. How many coins are there in all?"
        ),
    ),
    "keys_needed": Story(
        Situation.JOIN,
        "a-b",
        "door agent key",
        gettext_noop("You need %(a)s keys in all, and you have %(b)s. How many more do you need?"),
    ),
    "before_finding": Story(
        Situation.JOIN,
        "a-b",
        "gem:come agent gem",
        gettext_noop(
            "You find %(b)s more gems, and now you have %(a)s. How many did you have at first?"
        ),
    ),
    "cat_takes": Story(
        Situation.TAKE_AWAY,
        "a-b",
        "safe coin:go coin",
        gettext_noop(
            "The safe holds %(a)s coins, and the cat takes %(b)s. How many coins are left?"
        ),
    ),
    "lasers_off": Story(
        Situation.TAKE_AWAY,
        "a-b",
        "laser:go laser laser",
        gettext_noop("You switch off %(b)s of the %(a)s lasers. How many lasers are still on?"),
    ),
    "before_dropping": Story(
        Situation.TAKE_AWAY,
        "a+b",
        "key:go robot key",
        gettext_noop(
            "The robot drops %(b)s keys and has %(a)s left. How many keys did it have at first?"
        ),
    ),
    "before_the_cat": Story(
        Situation.TAKE_AWAY,
        "a+b",
        "gem:go safe gem",
        gettext_noop(
            "The cat takes %(b)s gems, and %(a)s are still in the safe. How many were there before?"
        ),
    ),
    "coins_dropped": Story(
        Situation.TAKE_AWAY,
        "a-b",
        "bag agent coin:go",
        gettext_noop(
            "You drop some of your %(a)s coins and have %(b)s left. How many did you drop?"
        ),
    ),
    "how_many_more": Story(
        Situation.COMPARE,
        "a-b",
        "robot agent gem",
        gettext_noop("The robot has %(b)s gems and you have %(a)s. How many more do you have?"),
    ),
    "more_than_cat": Story(
        Situation.COMPARE,
        "a+b",
        "cat coin agent",
        gettext_noop(
            "The cat has %(a)s coins, and you have %(b)s more than the cat. How many do you have?"
        ),
    ),
    "fewer_than_guard": Story(
        Situation.COMPARE,
        "a-b",
        "guard key agent",
        gettext_noop("The guard has %(a)s keys, and you have %(b)s fewer. How many do you have?"),
    ),
    "fewer_than_robot": Story(
        Situation.COMPARE,
        "a+b",
        "agent gem robot",
        gettext_noop(
            "You have %(a)s gems, %(b)s fewer than the robot. How many does the robot have?"
        ),
    ),
    "bags_of_gems": Story(
        Situation.GROUPS,
        "a*b",
        "bag gem gem",
        gettext_noop(
            "You have %(a)s bags with %(b)s gems in each. How many gems are there in all?"
        ),
    ),
    "rooms_of_lasers": Story(
        Situation.GROUPS,
        "a*b",
        "door laser laser",
        gettext_noop("There are %(a)s rooms with %(b)s lasers in each. How many lasers are there?"),
    ),
    "bags_to_fill": Story(
        Situation.GROUPS,
        "a/b",
        "coin coin bag",
        gettext_noop("You have %(a)s coins and put %(b)s in each bag. How many bags do you fill?"),
    ),
    "rooms_to_count": Story(
        Situation.GROUPS,
        "a/b",
        "laser laser door",
        gettext_noop(
            "Each room has %(b)s lasers, and there are %(a)s lasers in all. "
            "How many rooms are there?"
        ),
    ),
    "agents_share": Story(
        Situation.SHARE,
        "a/b",
        "agent gem gem",
        gettext_noop("%(b)s agents share %(a)s gems equally. How many gems does each agent get?"),
    ),
    "guards_share": Story(
        Situation.SHARE,
        "a/b",
        "key guard key",
        gettext_noop(
            "There are %(a)s keys for %(b)s guards to share equally. "
            "How many keys does each guard get?"
        ),
    ),
    "before_sharing": Story(
        Situation.SHARE,
        "a*b",
        "agent coin coin",
        gettext_noop(
            "%(a)s agents share some coins equally, and each gets %(b)s. How many coins were there?"
        ),
    ),
    "times_the_cat": Story(
        Situation.TIMES,
        "a*b",
        "cat coin agent",
        gettext_noop(
            "The cat has %(a)s coins, and you have %(b)s times as many. How many do you have?"
        ),
    ),
    "times_the_robot": Story(
        Situation.TIMES,
        "a*b",
        "agent gem robot",
        gettext_noop(
            "You have %(a)s gems, and the robot has %(b)s times as many. How many does it have?"
        ),
    ),
    "guard_has_times": Story(
        Situation.TIMES,
        "a/b",
        "guard key agent",
        gettext_noop("The guard has %(a)s keys, %(b)s times as many as you. How many do you have?"),
    ),
    "robot_has_times": Story(
        Situation.TIMES,
        "a/b",
        "robot coin cat",
        gettext_noop(
            "The robot has %(a)s coins, %(b)s times as many as the cat. How many does the cat have?"
        ),
    ),
    "find_and_drop": Story(
        Situation.STEPS,
        "a+b-c",
        "agent gem:come gem:go agent",
        gettext_noop(
            "You have %(a)s gems, find %(b)s more and drop %(c)s. How many do you have now?"
        ),
    ),
    "off_and_on": Story(
        Situation.STEPS,
        "a-b+c",
        "laser laser:go laser:come laser",
        gettext_noop(
            "Of %(a)s lasers you switch off %(b)s, but the guard adds %(c)s new ones. "
            "How many are on now?"
        ),
    ),
    "two_thieves": Story(
        Situation.STEPS,
        "a-b-c",
        "safe coin:go coin:go coin",
        gettext_noop(
            "The safe holds %(a)s coins, the cat takes %(b)s and the robot takes %(c)s. "
            "How many are left?"
        ),
    ),
    "three_safes": Story(
        Situation.STEPS,
        "a+b+c",
        "safe safe safe key",
        gettext_noop(
            "The safes hold %(a)s keys, %(b)s keys and %(c)s keys. How many keys are there in all?"
        ),
    ),
    "bags_less": Story(
        Situation.STEPS,
        "a*b-c",
        "bag gem gem:go gem",
        gettext_noop(
            "You have %(a)s bags with %(b)s gems in each, and the cat takes %(c)s gems. "
            "How many are left?"
        ),
    ),
    "bags_and_loose": Story(
        Situation.STEPS,
        "a*b+c",
        "bag coin coin coin",
        gettext_noop(
            "You have %(a)s bags with %(b)s coins in each, and %(c)s more coins. "
            "How many coins is that?"
        ),
    ),
    "share_and_find": Story(
        Situation.STEPS,
        "a/b+c",
        "agent gem gem:come agent",
        gettext_noop(
            "%(b)s agents share %(a)s gems equally, then each finds %(c)s more. "
            "How many does each have now?"
        ),
    ),
    "join_and_share": Story(
        Situation.STEPS,
        "(a+b)/c",
        "gem gem agent gem",
        gettext_noop(
            "There are %(a)s big gems and %(b)s small gems for %(c)s agents to share equally. "
            "How many does each get?"
        ),
    ),
    "rest_in_bags": Story(
        Situation.STEPS,
        "(a-b)/c",
        "coin coin:go coin bag",
        gettext_noop(
            "Of %(a)s coins the cat takes %(b)s, and you put %(c)s in each bag. "
            "How many bags do you fill?"
        ),
    ),
    "mixed_rooms": Story(
        Situation.STEPS,
        "(a+b)*c",
        "laser laser door laser",
        gettext_noop(
            "Each room has %(a)s high lasers and %(b)s low lasers. "
            "How many lasers are in %(c)s rooms?"
        ),
    ),
    "rest_of_each": Story(
        Situation.STEPS,
        "(a-b)*c",
        "key key:go safe key",
        gettext_noop(
            "Each safe holds %(a)s keys, and the guard takes %(b)s from each. "
            "How many are left in %(c)s safes?"
        ),
    ),
    "pay_for_keys": Story(
        Situation.STEPS,
        "a-b*c",
        "bag key coin coin",
        gettext_noop(
            "You have %(a)s coins and buy %(b)s keys for %(c)s coins each. How many coins are left?"
        ),
    ),
    "safe_and_bags": Story(
        Situation.STEPS,
        "a+b*c",
        "safe bag:come gem gem",
        gettext_noop(
            "The safe holds %(a)s gems, and you add %(b)s bags of %(c)s gems. "
            "How many are in it now?"
        ),
    ),
    "pack_again": Story(
        Situation.STEPS,
        "a*b/c",
        "bag gem agent gem",
        gettext_noop(
            "%(a)s bags of %(b)s gems are shared equally by %(c)s agents. "
            "How many gems does each agent get?"
        ),
    ),
    "price_of_more": Story(
        Situation.STEPS,
        "a/b*c",
        "key coin key coin",
        gettext_noop("%(b)s keys cost %(a)s coins in all. How many coins do %(c)s keys cost?"),
    ),
    "share_and_spend": Story(
        Situation.STEPS,
        "a/b-c",
        "agent coin coin:go agent",
        gettext_noop(
            "%(b)s agents share %(a)s coins equally, then each spends %(c)s. "
            "How many does each have now?"
        ),
    ),
}
