// The numbers behind the figures. Nothing here touches the page. A point is an array of numbers.

const Arithmetic = (() => {
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const column = (points, axis) => points.map((point) => point[axis]);
  const squaredDistance = (a, b) => sum(a.map((value, axis) => (value - b[axis]) ** 2));
  const distance = (a, b) => Math.sqrt(squaredDistance(a, b));
  const mean = (points) => points[0].map((_, axis) => sum(column(points, axis)) / points.length);
  const sse = (points, center) => sum(points.map((point) => squaredDistance(point, center)));

  // indexOf finds the first, so a tie goes to the lowest index.
  const argmin = (values) => values.indexOf(Math.min(...values));
  const argmax = (values) => values.indexOf(Math.max(...values));

  function median(values) {
    const sorted = [...values].sort((a, b) => a - b);
    const middle = (sorted.length - 1) / 2;
    return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  }

  function assign(points, centers) {
    return points.map((point) => argmin(centers.map((center) => squaredDistance(point, center))));
  }

  function recenter(points, labels, centers) {
    return centers.map((center, label) => {
      const members = points.filter((_, i) => labels[i] === label);
      return members.length ? mean(members) : center;
    });
  }

  function clusterTotal(points, labels, centers) {
    return sum(points.map((point, i) => squaredDistance(point, centers[labels[i]])));
  }

  function envelope(centroids, radii) {
    const centroid = mean(centroids);
    const reaches = centroids.map((child, i) => distance(centroid, child) + radii[i]);
    return { centroid, reaches, radius: Math.max(...reaches) };
  }

  function variances(points) {
    return mean(points).map(
      (middle, axis) => sum(column(points, axis).map((x) => (x - middle) ** 2)) / points.length,
    );
  }

  function rotate([x, y], degrees) {
    const angle = (degrees * Math.PI) / 180;
    return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
  }

  // The part of a convex polygon that is no farther from `center` than from `rival`.
  function nearerPart(polygon, center, rival) {
    const excess = (point) => squaredDistance(point, center) - squaredDistance(point, rival);
    return polygon.flatMap((from, i) => {
      const to = polygon[(i + 1) % polygon.length];
      const kept = excess(from) <= 0 ? [from] : [];
      if (excess(from) * excess(to) >= 0) return kept;
      const share = excess(from) / (excess(from) - excess(to));
      return [...kept, from.map((value, axis) => value + share * (to[axis] - value))];
    });
  }

  return {
    squaredDistance, distance, mean, sse, argmax, median, assign, recenter, clusterTotal,
    envelope, variances, rotate, nearerPart,
  };
})();
