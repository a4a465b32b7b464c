// Named values of the current operation: its settings, the arguments of a controller call, or all that it has.
// They last until the task that was given them returns. A name may be a path, such as "local.offset".
class rdma_arguments;
  local chandle shim;
  local string prefix;

  function new(chandle connection, string member = "");
    shim = connection;
    if (member != "") prefix = {member, "."};
  endfunction

  function bit has(string name);
    return rdma_has(shim, {prefix, name}) != 0;
  endfunction

  // True reads as 1.
  function rdma_u64_t number(string name, rdma_u64_t otherwise = 0);
    if (!has(name)) return otherwise;
    return rdma_number(shim, {prefix, name});
  endfunction

  function string text(string name);
    return rdma_text(shim, {prefix, name});
  endfunction

  // Whether the list `name` holds this word.
  function bit lists(string name, string word);
    return rdma_lists(shim, {prefix, name}, word) != 0;
  endfunction

  function rdma_numbers_t numbers(string name);
    rdma_numbers_t items;
    while (rdma_next_item(shim, {prefix, name}) != 0) items.push_back(rdma_number(shim, ""));
    return items;
  endfunction

  function rdma_words_t words(string name);
    rdma_words_t items;
    while (rdma_next_item(shim, {prefix, name}) != 0) items.push_back(rdma_text(shim, ""));
    return items;
  endfunction

  function rdma_words_t names();
    rdma_words_t items;
    while (rdma_next_item(shim, prefix) != 0) items.push_back(rdma_item_name(shim));
    return items;
  endfunction

  // A value in hex, such as a frame or a key.
  function rdma_bytes_t bytes(string name);
    int length = rdma_dpi_stage_bytes(shim, {prefix, name});
    return rdma_unstage(length);
  endfunction

  // A MAC or IP address, in the low bits.
  function bit [127:0] address(string name);
    bit [127:0] value = 0;
    int length = rdma_dpi_stage_address(shim, {prefix, name});
    for (int i = 0; i < length; i++) value = {value[119:0], rdma_dpi_get(i)};
    return value;
  endfunction
endclass
