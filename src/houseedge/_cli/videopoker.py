"""``houseedge vp``."""

from houseedge._cli.common import group

app = group("Video poker: holds, paybacks, strategy cards and risk.", 'houseedge vp hand "2h 2d 5c 8s Tc" "9/6 JoB"')
