"""`hclust` written plainly, one distance at a time: the rule that the kernels must follow."""

import math

# Clusters of sizes a and b, which are d apart, merge. They were x and y from one of size q.
LINKAGES = {
    "single": lambda x, y, d, a, b, q: min(x, y),
    "complete": lambda x, y, d, a, b, q: max(x, y),
    "average": lambda x, y, d, a, b, q: (a * x + b * y) / (a + b),
    "mcquitty": lambda x, y, d, a, b, q: (x + y) / 2,
    "median": lambda x, y, d, a, b, q: ((x + y) - d / 2) / 2,
    "centroid": lambda x, y, d, a, b, q: (a * x + b * y - a * b * d / (a + b)) / (a + b),
    "ward.D": lambda x, y, d, a, b, q: ((a + q) * x + (b + q) * y - q * d) / (a + b + q),
}


def plain_hclust(square, method, members=None):
    """Return the `merge` and `height` for a symmetric matrix of distances."""
    if method == "ward.D2":
        merge, height = plain_hclust(square * square, "ward.D", members)
        return merge, [math.sqrt(each) for each in height]

    distance, linkage = square.tolist(), LINKAGES[method]
    living = list(range(len(square)))  # a cluster is named by its lowest member
    size = [1.0] * len(living) if members is None else members.tolist()
    entry = [-1 - name for name in living]  # what `merge` calls each cluster

    def find_partner(name):
        """The nearest cluster with a higher name, and the lowest on a tie."""
        higher = [other for other in living if other > name]
        return min(higher, key=distance[name].__getitem__, default=None)

    partner = [find_partner(name) for name in living]
    merge, height = [], []
    while len(living) > 1:
        a = min(living[:-1], key=lambda name: distance[name][partner[name]])
        b = partner[a]
        merge.append(sorted([entry[a], entry[b]], key=lambda each: (each > 0, abs(each))))
        height.append(distance[a][b])

        living.remove(b)
        for other in living:
            if other != a:
                x, y = distance[a][other], distance[b][other]
                to_union = linkage(x, y, height[-1], size[a], size[b], size[other])
                distance[a][other] = distance[other][a] = to_union
        size[a], entry[a] = size[a] + size[b], len(merge)

        for name in living:
            if name == a or partner[name] in (a, b):
                partner[name] = find_partner(name)
            elif name < a and distance[name][a] < distance[name][partner[name]]:
                partner[name] = a
    return merge, height
