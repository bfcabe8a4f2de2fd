/** Written by config/pwa.py, ahead of the worker. */
declare const site: { version: string; offline: string; files: string[]; icon: string };

interface Message {
  title: string;
  body: string;
  url: string;
  kind?: string;
  id?: string;
  tag?: string;
  sent_at?: string;
  count?: number;
  awaiting?: string[];
}

// TypeScript takes `self` for any kind of worker.
interface WorkerGlobalScope extends Pick<
  ServiceWorkerGlobalScope,
  "clients" | "registration" | "skipWaiting"
> {
  addEventListener<K extends keyof ServiceWorkerGlobalScopeEventMap>(
    type: K,
    listener: (event: ServiceWorkerGlobalScopeEventMap[K]) => void,
  ): void;
}
