import { BlockList, isIP } from "node:net";
import type { Target } from "../service.ts";

const LOOPBACK = listSubnets("127.0.0.0/8", "0.0.0.0/32", "::1/128");
const PRIVATE = listSubnets(
  ...["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7"],
);
const OWN_MACHINE = /(^|\.)localhost$|^host\.(docker|containers)\.internal$/;
const OWN_NETWORK = /^[^.]+$|\.(local|lan|internal|home\.arpa)$/;
/** Only a provider runs these, so a server that offers one is a gateway. */
const HOSTED_MODEL = /(^|[/.])(claude|gemini|grok|gpt-\d|o\d(-|$))|[:-]cloud$/i;

function listSubnets(...subnets: string[]): BlockList {
  const list = new BlockList();
  for (const [address = "", prefix] of subnets.map((subnet) => subnet.split("/"))) {
    list.addSubnet(address, Number(prefix), isIP(address) === 6 ? "ipv6" : "ipv4");
  }
  return list;
}

/**
 * Whether the model runs on someone's own computer, where more calls at once would only queue. One
 * on a private network that takes a key is a team's gateway or cluster.
 */
export function isLocalServer(
  { service, model, baseUrl, key }: Target,
  isListed: boolean,
): boolean {
  if (isListed || service.cloud || HOSTED_MODEL.test(model)) return false;
  const host = new URL(baseUrl).hostname.replace(/^\[|\]$/g, "");
  const version = isIP(host);
  const isIn = (addresses: BlockList, names: RegExp): boolean =>
    version ? addresses.check(host, version === 6 ? "ipv6" : "ipv4") : names.test(host);
  // A provider that costs nothing is the user's own machine, whatever its address.
  return service.free || isIn(LOOPBACK, OWN_MACHINE) || (!key && isIn(PRIVATE, OWN_NETWORK));
}
