// The review as the server has it: the queue, the page on show, and the answers to take back.

async function call(path, body) {
  const headers = { "Content-Type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Error("The review has stopped, so nothing more is saved. Start it again to go on.");
  });
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.detail), { status: response.status });
}

export class Queue {
  items = [];
  savedIn;
  index = -1; // of the page on show; past the last item when the end is reached
  view; // of that page
  grid; // the number of the grid on show; null on a page that has none
  warning; // why the results did not follow the last answer
  #answers = [];

  async load() {
    ({ items: this.items, saved_in: this.savedIn } = await call("api/queue"));
    await this.#turn(1, true);
  }

  get item() {
    return this.items[this.index];
  }

  get puzzle() {
    return this.view?.record.puzzles.find(({ grid }) => grid === this.grid);
  }

  get canUndo() {
    return this.#answers.length > 0;
  }

  // The corrections of the grid on show, by cell.
  get corrections() {
    const own = this.view.corrections.filter(({ grid }) => grid === (this.grid ?? 1));
    return Object.fromEntries(own.map(({ cell, value }) => [cell, value]));
  }

  // To the next grid that waits, or back to the one before, settled or not.
  async move(step, skipSettled = step > 0) {
    const ahead = (this.view?.waiting ?? []).filter((grid) => (grid - this.grid) * step > 0);
    if (ahead.length) this.grid = ahead.at(step > 0 ? 0 : -1);
    else await this.#turn(step, skipSettled);
  }

  // `values` are by cell, as in a corrections file. It moves on once the grid is settled, unless
  // the user is to `stay`.
  async answer(values, stay = false) {
    const [grid, before] = [this.grid ?? 1, this.corrections];
    const earlier = Object.keys(values).map((cell) => [cell, before[cell] ?? null]);
    await this.#send(this.index, grid, values);
    this.#answers.push([this.index, grid, Object.fromEntries(earlier)]);
    if (!stay && !this.view.waiting.includes(this.puzzle ? grid : null)) await this.move(1);
  }

  async undo() {
    if (!this.canUndo) return;
    await this.#send(...this.#answers.at(-1));
    this.#answers.pop();
  }

  async #send(index, grid, values) {
    const { source, page } = this.items[index];
    this.view = await call("api/answer", { source, page, grid, values });
    [this.index, this.items[index].waiting] = [index, this.view.waiting.length];
    this.grid = this.view.record.puzzles.length ? grid : null;
    this.warning = this.view.warning;
  }

  // A page that cannot be shown keeps its problem, and the others go on.
  async #turn(step, skipSettled) {
    for (let index = this.index + step; this.items[index]; index += step) {
      const item = this.items[index];
      if (item.problem || (skipSettled && !item.waiting)) continue;
      try {
        const query = new URLSearchParams({ source: item.source, page: item.page });
        this.view = await call(`api/page?${query}`);
      } catch (error) {
        if (error.status !== 422) throw error;
        item.problem = error.message;
        continue;
      }
      const { waiting, corrections, record } = this.view;
      const corrected = record.puzzles.find((one) => corrections.some((c) => c.grid === one.grid));
      this.index = index;
      this.grid = waiting.at(step > 0 ? 0 : -1) ?? (corrected ?? record.puzzles[0])?.grid ?? null;
      return;
    }
    if (step > 0) [this.index, this.view] = [this.items.length, undefined];
  }
}
