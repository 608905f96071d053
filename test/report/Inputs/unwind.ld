index_start = ADDR(.eh_frame_hdr);
index_end = index_start + SIZEOF(.eh_frame_hdr);
