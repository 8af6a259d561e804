megabytes: 16
policy: lru
exported: {port: 11211}
