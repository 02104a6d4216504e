"""Hartigan and Wong's algorithm written plainly, one point at a time: what the kernels must do.

It follows their paper (Applied Statistics 28, 1979), with R's order of operations.
"""

CONVERGED, EMPTY_CLUSTER, NOT_CONVERGED, TOO_MANY_TRANSFERS = 0, 1, 2, 4


def squared_distance(point, center):
    total = 0.0
    for value, mean in zip(point, center, strict=True):
        total += (value - mean) * (value - mean)
    return total


class PlainHartiganWong:
    """A run from given centres. A *step* is one look at one point, in either kind of stage."""

    def __init__(self, x, centers, iter_max):
        self.points, self.clusters = x.tolist(), range(len(centers))
        self.own, self.second = [], []
        for point in self.points:
            distances = [squared_distance(point, center) for center in centers.tolist()]
            own, second, *_ = sorted(self.clusters, key=distances.__getitem__)
            self.own.append(own)
            self.second.append(second)
        self.sizes = [self.own.count(cluster) for cluster in self.clusters]
        if 0 in self.sizes:
            self.ifault = EMPTY_CLUSTER
            return
        self.centers = self.means()
        self.iter, self.ifault = self.iterate(iter_max)
        self.centers = self.means()

    def iterate(self, iter_max):
        n = len(self.points)
        self.quiet = 0  # optimal-transfer steps since the last move of either kind
        self.live_until = [n + 1 for _ in self.clusters]
        for iteration in range(1, iter_max + 1):
            changed_at = self.optimal_transfer_stage()
            if self.quiet == n:
                return iteration, CONVERGED
            self.live_until = [step - n for step in self.live_until]
            if not self.quick_transfer_stage(changed_at):
                return iteration, TOO_MANY_TRANSFERS
            if len(self.clusters) == 2:  # a point's second cluster is then its only other
                return iteration, CONVERGED
        return iter_max + 1, NOT_CONVERGED

    def optimal_transfer_stage(self):
        """Offer each point every eligible cluster. Return the step at which each last changed."""
        n, changed_at = len(self.points), [0 for _ in self.clusters]
        for row in range(n):
            step, own, second = row + 1, self.own[row], self.second[row]
            self.quiet += 1
            if self.sizes[own] > 1:
                best, cost = second, self.distance(row, second) * self.joining(second)
                for cluster in self.clusters:
                    live = step < max(self.live_until[own], self.live_until[cluster])
                    if live and cluster not in (own, second):
                        distance = self.distance(row, cluster)
                        if distance < cost / self.joining(cluster):
                            best, cost = cluster, distance * self.joining(cluster)
                if cost < self.saving(row):
                    self.move(row, best)
                    changed_at[own] = changed_at[best] = step
                    self.live_until[own] = self.live_until[best] = step + n
                else:
                    self.second[row] = best
            if self.quiet == n:
                break
        return changed_at

    def quick_transfer_stage(self, recent_until):
        """Offer each point its second cluster, until n steps make no move. False if too long."""
        n, last_move = len(self.points), 0
        for step in range(1, 50 * n):
            row = (step - 1) % n
            own, second = self.own[row], self.second[row]
            if (
                self.sizes[own] > 1
                and step < max(recent_until[own], recent_until[second])
                and self.distance(row, second) < self.saving(row) / self.joining(second)
            ):
                self.move(row, second)
                last_move = step
                recent_until[own] = recent_until[second] = step + n
                self.live_until[own] = self.live_until[second] = n + 1
            if step == last_move + n:
                return True
        return False

    def distance(self, row, cluster):
        return squared_distance(self.points[row], self.centers[cluster])

    def saving(self, row):
        size = self.sizes[self.own[row]]
        return self.distance(row, self.own[row]) * (size / (size - 1))

    def joining(self, cluster):
        return self.sizes[cluster] / (self.sizes[cluster] + 1)

    def move(self, row, new):
        for cluster, sign in (self.own[row], -1), (new, 1):
            size = self.sizes[cluster]
            pairs = zip(self.centers[cluster], self.points[row], strict=True)
            self.centers[cluster] = [(c * size + sign * x) / (size + sign) for c, x in pairs]
            self.sizes[cluster] += sign
        self.own[row], self.second[row], self.quiet = new, self.own[row], 0

    def means(self):
        sums = [[0.0] * len(self.points[0]) for _ in self.clusters]
        for point, cluster in zip(self.points, self.own, strict=True):
            for column, value in enumerate(point):
                sums[cluster][column] += value
        return [[total / self.sizes[c] for total in sums[c]] for c in self.clusters]

    def withinss(self):
        totals = [0.0 for _ in self.clusters]
        for column in range(len(self.points[0])):
            for point, cluster in zip(self.points, self.own, strict=True):
                difference = point[column] - self.centers[cluster][column]
                totals[cluster] += difference * difference
        return totals
