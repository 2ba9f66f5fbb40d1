"""The timer alone: a sand timer and a GO card, for a game played wholly on the table."""

from companion.games.timer.rules import TimerRules

RULES = TimerRules()
