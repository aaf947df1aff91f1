// The calls to the server. Each throws an Error whose message is fit to show.

async function call(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch {
    throw new Error("The server did not answer. Is ocr-sudoku serve still running?");
  }
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered with status ${response.status}.`);
}

export async function checkPage(file, page, corners) {
  // A browser that is refused in mid-upload may report only a broken connection, so ask first.
  const { max_upload_bytes: limit } = await (await call("api/health")).json();
  if (file.size > limit) throw new Error(`${file.name}: larger than the limit of ${limit / 2 ** 20} MB`);

  const body = new FormData();
  body.set("file", file);
  body.set("page", page);
  body.set("preview", true);
  if (corners) body.set("corners", corners.flat().map(Math.round).join(","));
  else body.set("all_grids", true);
  const [record] = await (await call("api/check", { method: "POST", body })).json();
  return record;
}

export async function validate(puzzle, solve) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ ...puzzle, solve });
  return (await call("api/validate", { method: "POST", headers, body })).json();
}

export async function fetchSample() {
  return new File([await (await call("sample.jpg")).blob()], "sample.jpg");
}
