// Runs the twin on a list of problems, through the widget's own loader.
async ({ loader, bundle, problems }) => {
  const { importer } = await import(`data:text/javascript,${encodeURIComponent(loader)}`);
  const load = importer(bundle.sources);
  const { solve } = await load("solver/run.js");
  const family = { ...(await load(bundle.family)).default, names: bundle.names };
  const runs = JSON.parse(problems).map(({ points, settings, probes }) => {
    const profile = probes.length && family.profile(points, settings);
    return { ...solve(family, points, settings), profile: probes.map((w) => profile(...w)) };
  });
  return JSON.stringify(runs);
};
