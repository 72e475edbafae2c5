// Maps from a key to a list of items.

/**
 * Appends an item to a key's list, and creates the list if the key is new.
 * @template K, T
 * @param {Map<K, T[]>} groups
 * @param {K} key
 * @param {T} item
 */
export function addToGroup(groups, key, item) {
	const list = groups.get(key);
	if (list) list.push(item);
	else groups.set(key, [item]);
}
