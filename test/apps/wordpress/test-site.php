<?php
// The classic editor, and no mail, requests, pictures from other hosts or wait between comments.
add_filter('use_block_editor_for_post', '__return_false');
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site makes no requests.'));
add_filter('pre_option_show_avatars', '__return_zero');
add_filter('wp_is_comment_flood', '__return_false', 99);
add_filter('wp_resource_hints', '__return_empty_array');
remove_action('wp_head', 'print_emoji_detection_script', 7);
add_action('admin_init', fn() => remove_action('admin_print_scripts', 'print_emoji_detection_script'));
