import { z } from "zod";

// A review uses most schemas once or twice, so compiling them costs more than it saves. This holds
// only for schemas that are made after it.
z.config({ jitless: true });
