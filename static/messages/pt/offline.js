self.catalogue={plural:n=>(n != 1),messages:{}}
