import { startThread } from '#threads';
import type { EngineSource } from './engine.js';
import { type Assignment, type Lane, LocalLane, type Standing } from './lane.js';
import type { News } from './no-threads.js';

/** A lane on another thread. Where there is none, or it lacks the memory, this thread does the same search. */
export class ThreadLane implements Lane {
  private news: News = { slices: 0 };
  private readonly stop?: () => void;
  private readonly substitute: Lane;

  constructor(
    assignment: Assignment,
    private readonly engines: EngineSource,
  ) {
    this.substitute = new LocalLane(assignment, engines);
    this.stop = startThread(assignment, (news) => {
      this.news = news;
    });
  }

  get runsAlone(): boolean {
    return this.stop !== undefined && !('failed' in this.news);
  }

  get standing(): Standing {
    const { news } = this;
    if (!('failed' in news)) return this.stop ? news : this.substitute.standing;
    if (news.failed === 'memory') return this.substitute.standing;
    throw news.failed;
  }

  async reach(slices: number): Promise<void> {
    while (!this.standing.answer && this.standing.slices < slices)
      await (this.runsAlone ? this.engines.budget.pause('searching') : this.substitute.reach(slices));
  }

  close(): void {
    this.stop?.();
    this.substitute.close();
  }
}
