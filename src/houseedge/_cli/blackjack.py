"""``houseedge bj``."""

from houseedge._cli.common import group

app = group("Blackjack: charts, edges, hands, risk and counting.", 'houseedge bj chart "6D H17 DAS LS"')
