<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="H5cMeshReader" class="vtkH5cMeshReader" label="H5c Mesh Reader"
      base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <Documentation short_help="Reads h5c meshes."
        long_help="Reads the meshes and point clouds of h5c scheme 1 files.">
        Reads the snapshots that h5c, h5cpp and h5fortran write, with no XDMF file. One selected mesh
        gives an unstructured grid; several give a collection with an entry for each. On several
        ranks, each reads only its share.
      </Documentation>

      <StringVectorProperty name="MeshesInfo" command="GetMeshSelection"
        information_only="1" si_class="vtkSIDataArraySelectionProperty"
        number_of_elements_per_command="2"/>
      <StringVectorProperty name="Meshes" information_property="MeshesInfo"
        command="GetMeshSelection" si_class="vtkSIDataArraySelectionProperty"
        repeat_command="1" number_of_elements="0" number_of_elements_per_command="2"
        element_types="2 0">
        <ArraySelectionDomain name="array_list">
          <RequiredProperties>
            <Property name="MeshesInfo" function="ArrayList"/>
          </RequiredProperties>
        </ArraySelectionDomain>
        <Documentation>The meshes to read, of all that any step has.</Documentation>
      </StringVectorProperty>

      @PointArrays@
      @CellArrays@

      <IntVectorProperty name="MergePoints" command="SetMergePoints"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Joins nodes that coincide exactly, which parallel writers store once for each
          rank. That removes the false walls between their parts, but also closes cracks and loses
          one side of a discontinuous field.</Documentation>
      </IntVectorProperty>

      @Tensor6@

      <PropertyGroup label="Arrays" panel_widget="ArrayStatus">
        <Property name="PointArrays"/>
        <Property name="CellArrays"/>
      </PropertyGroup>

      <Hints>
        <ReaderFactory extensions="h5 hdf5 hdf" file_description="h5c meshes"/>
        <ReloadFiles property="Reload"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
