"""What R prints while `NbClust` runs."""

from collections.abc import Mapping

_INDENT = "\n" + " " * 16
_RULE = "*" * 67 + " "

WITHOUT_DATA = (
    "Only frey, mcclain, cindex, sihouette and dunn can be computed. "
    "To compute the other indices, data matrix is needed "
)

NO_FREY = '[1] "Frey index : No clustering structure in this data set"'

NOTES = {
    "Hubert": _INDENT.join([
        "*** : The Hubert index is a graphical method of determining the number of clusters.",
        "In the plot of Hubert index, we seek a significant knee that corresponds to a ",
        "significant increase of the value of the measure i.e the significant peak in Hubert",
        "index second differences plot. \n ",
    ]),
    "Dindex": _INDENT.join([
        "*** : The D index is a graphical method of determining the number of clusters. ",
        "In the plot of D index, we seek a significant knee (the significant peak in Dindex",
        "second differences plot) that corresponds to a significant increase of the value of",
        "the measure. \n ",
    ]),
}  # fmt: skip


def vote_text(votes: Mapping[int, int], winner: int) -> str:
    return "\n".join([
        _RULE,
        "* Among all indices:".ljust(len(_RULE)),
        *(f"* {count} proposed {k} as the best number of clusters " for k, count in votes.items()),
        "",
        f"{' ' * 19}***** Conclusion *****{' ' * 28}\n ",
        f"* According to the majority rule, the best number of clusters is  {winner} \n \n ",
        _RULE,
    ])  # fmt: skip
